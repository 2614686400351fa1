import type { Choices } from '../../store/choices.js';
import { soundsOn } from '../../store/prefs.js';
import type { Settings } from '../../store/settings.js';
import type { MenuItem } from '../widgets/menu.js';
import { choiceItem } from '../widgets/menu.js';
import { Sounds } from './sounds.js';
import { Speech } from './speech.js';
import type { SoundName } from './synthesis.js';

/** Sounds, speech and the bell, as far as the player wants them. */
export class Audio {
  private readonly sounds: Sounds;
  private voice: { readonly device: string; readonly speech: Speech } | undefined;
  /** Set from the menu, which overrules flag 2 of the prefs for this run. */
  private switchedOn: boolean | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly choices: Choices,
    private readonly ring: () => void,
  ) {
    this.sounds = new Sounds(() => this.bell());
  }

  play(sound: SoundName): void {
    if (this.audible) this.sounds.play(sound);
  }

  bell(): void {
    if (this.choices.get('bell')) this.ring();
  }

  say(text: string): void {
    const device = this.settings.prefs.speech;
    if (this.voice?.device !== device) {
      void this.voice?.speech.close();
      this.voice = { device, speech: new Speech(device) };
    }
    this.voice.speech.say(text);
  }

  menuItems(): MenuItem[] {
    const { audible, choices } = this;
    const switchSounds = (): void => {
      this.switchedOn = !audible;
      choices.set({ sounds: !audible });
    };
    return [
      { label: 'Sounds', command: 'sounds', checked: audible, run: switchSounds },
      choiceItem(choices, 'bell', 'Bell', 'bell'),
    ];
  }

  async close(): Promise<void> {
    await Promise.all([this.sounds.close(), this.voice?.speech.close()]);
  }

  private get audible(): boolean {
    return this.switchedOn ?? (soundsOn(this.settings.prefs) && this.choices.get('sounds'));
  }
}
