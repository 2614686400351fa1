const CLASSIC = [
  'variant 1\nname classic\nabout The standard game: 40 pieces a side and two lakes\n',
  'row bbbbbbbbbb\n'.repeat(4),
  'row ..~~..~~..\n'.repeat(2),
  'row rrrrrrrrrr\n'.repeat(4),
  'piece 1/10 1 step Marshal\npiece 2/9 1 step General\npiece 3/8 2 step Colonel\npiece 4/7 3 step Major\n',
  'piece 5/6 4 step Captain\npiece 6/5 4 step Lieutenant\npiece 7/4 4 step Sergeant\npiece 8/3 5 step Miner\n',
  'piece 9/2 8 run Scout\npiece S 1 step Spy\npiece * 6 still Bomb\npiece F 1 goal Flag\n',
  'ranks * 1 2 3 4 5 6 7 8 9 S\nstrike 8 beats *\nstrike S beats 1\n',
].join('');

/**
 * Text that messages often hold, the most urgent last. It is part of the protocol on a line: both ends must have
 * the same bytes, so it is not built from code that may change. A change needs a new name in `serial.ts`.
 */
export const DICTIONARY = [
  '{"type":"standings","game":"backstab","players":[{"name":"","rating":0,"wins":0,"losses":0,"draws":0},{"name":"',
  '{"type":"history","more":false}{"type":"notices","notices":[]}{"type":"tournaments","tournaments":[]}',
  '{"type":"defaults","usual":"last":{"type":"refused","request":"',
  '{"type":"register","name":"{"type":"login","name":"","password":"{"type":"resume","token":"',
  '{"type":"hello","version":0,"features":["accounts","after-game-chat","computers","defaults",',
  '"open-challenges","ratings","setup-time"]}{"type":"welcome","name":"","token":"',
  '{"type":"challenge","opponent":"","color":"red","conditions":{"type":"accept","challenge":0}',
  '{"type":"challenge","challenge":{"id":0,"from":{"name":"","rating":0},"to":{"name":"',
  '{"type":"challenge-ended","challenge":0,"how":"accepted"}',
  '{"type":"lobby","players":[{"name":"","rating":0,"computer":true,"activity":"watching"}],"games":[]}',
  '{"type":"changes","players":[{"name":"","rating":0,"activity":"free"},{"name":"',
  '","rating":0,"activity":"playing"}],"left":[],"games":[],"ended":[],"stale":["standings","history"]}',
  '{"type":"game","fixture":{"id":0,"players":{"red":{"name":"","rating":0},"blue":{"name":"',
  '","rating":0}},"variant":"classic","rated":true,"outcome":{"ending":{"winner":"red","reason":"concede"},',
  '"counted":true,"plies":0,"endedAt":0,"redGain":0}},"billing":{"game":"stratego","terms":{"variant":',
  JSON.stringify(CLASSIC),
  ',"switches":{"scout-strike":false,"defender-occupies":true,"two-squares":false,"more-squares":false,',
  '"quiet-draw":false}},"clock":{"baseSeconds":0,"incrementSeconds":0},"rated":true,"variant":"classic"},',
  '"seat":"blue","setups":{"red":[{"type":"setup","pieces":[{"square":0,"kind":0},{"square":0,"kind":0}]},',
  '"squares":{"red":[0,0],"blue":[0,0]},"steps":[],',
  '{"type":"status","status":{"ready":{"red":true,"blue":false},"away":[],"setupMs":0,"watchers":[]}}',
  '{"type":"said","from":"","text":"{"type":"chat","text":"',
  '{"type":"steps","steps":[0]}\n{"type":"steps","steps":[0,0]}\n',
  '{"type":"steps","steps":[0,0],"clocks":{"red":0,"blue":0,"running":"red"}}\n',
  '{"type":"steps","steps":[0],"clocks":{"red":0,"blue":0,"running":"red"}}\n',
  '{"type":"steps","steps":[0],"clocks":{"red":0,"blue":0,"running":"blue"}}\n',
  '{"type":"move","ply":0,"from":0,"to":0}\n',
].join('');
