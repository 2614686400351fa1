import { createHash, randomInt, timingSafeEqual } from 'node:crypto';

/** 256 words that are easy to spell from hearing them. Four of them make 32 bits. */
const WORDS = `
  acorn actor album amber anchor angel ankle apple apron arrow attic autumn bacon badge bagel baker bamboo
  banjo barn basket beach beard bench berry bishop blanket bottle bread brick bridge brook broom bucket
  bugle butter button cabin cactus camel candle canoe canyon carpet carrot castle cedar cellar chair chalk
  cheese cherry circus cliff clock cloud clover cobra cocoa coffee comet copper coral cotton crane crayon
  crown daisy dancer desert dinner doctor dolphin donkey dragon dream drum eagle earth elbow ember engine
  falcon farmer fence fern ferry fiddle field finch flute forest fossil fox frog frost garden garlic giant
  ginger globe glove goat goose grape gravel guitar hammer hamster harp hazel hedge helmet heron hill
  honey horse hotel igloo island ivory jacket jelly jewel juice jungle kayak kettle kitten koala ladder
  lagoon lamp lemon letter lily lion lizard llama lobster magnet mango maple marble meadow melon mirror
  monkey moon moose moss motor mouse muffin napkin needle nest nickel noodle north nutmeg ocean olive
  onion opera orange orbit otter owl oyster paddle palace panda paper parrot peach pebble pencil pepper
  piano pickle pigeon pillow pilot pine pirate planet plum pocket pond pony poppy prince puzzle quilt
  rabbit radio raven ribbon river robin robot rocket saddle salad salmon sandal scarf shadow sheep shell
  shovel silver sled snail snow sofa spider spoon spring star stone storm stove sugar summer swan table
  temple tent thunder tiger timber toast torch tower train tulip tunnel turnip turtle valley velvet violin
  wagon waffle walnut walrus whale willow window winter wizard wolf yellow zebra zipper
`
  .trim()
  .split(/\s+/);
const WORD_COUNT = 4;

export function randomInvitation(): string {
  return Array.from({ length: WORD_COUNT }, () => WORDS[randomInt(WORDS.length)]).join('-');
}

/** Case and what stands between the words do not count, since it may have been read out over the phone. */
export function isInvitation(typed: string, invitation: string): boolean {
  const digest = (text: string): Buffer =>
    createHash('sha256')
      .update(text.toLowerCase().replace(/[^a-z\d]/g, ''))
      .digest();
  return timingSafeEqual(digest(typed), digest(invitation));
}
