import type { Choices } from '../../store/choices.js';
import { soundsOn } from '../../store/prefs.js';
import type { Settings } from '../../store/settings.js';
import { choiceItem, type MenuItem } from '../widgets/menu.js';
import { Sounds } from './sounds.js';
import { Speech } from './speech.js';
import type { SoundName } from './synthesis.js';

/** The terminal's bell, which is all that a guest hears. */
export class Audio {
  constructor(
    protected readonly choices: Choices,
    private readonly ring: () => void,
  ) {}

  play(_sound: SoundName): void {}

  say(_text: string): void {}

  bell(): void {
    if (this.choices.get('bell')) this.ring();
  }

  menuItems(): MenuItem[] {
    return [choiceItem(this.choices, 'bell', 'Bell', 'bell')];
  }
}

/** Adds this machine's sounds and speech, each subject to the player's settings. */
export class Speakers extends Audio {
  private readonly sounds: Sounds;
  private speech: Speech | undefined;
  /** The choice made in the menu during this run. It overrides the prefs' sound flag. */
  private switchedOn: boolean | undefined;

  constructor(
    private readonly settings: Settings,
    choices: Choices,
    private readonly env: NodeJS.ProcessEnv | undefined,
    ring: () => void,
  ) {
    super(choices, ring);
    this.sounds = new Sounds(env, () => this.bell());
  }

  override play(sound: SoundName): void {
    if (this.audible) this.sounds.play(sound);
  }

  override say(text: string): void {
    const device = this.settings.prefs.speech;
    if (this.speech?.device !== device) {
      void this.speech?.close();
      this.speech = new Speech(device, this.env);
    }
    this.speech.say(text);
  }

  override menuItems(): MenuItem[] {
    const { audible, choices } = this;
    const switchSounds = (): void => {
      this.switchedOn = !audible;
      choices.set({ sounds: !audible });
    };
    return [
      { label: 'Sounds', command: 'sounds', checked: audible, run: switchSounds },
      ...super.menuItems(),
    ];
  }

  async close(): Promise<void> {
    await Promise.all([this.sounds.close(), this.speech?.close()]);
  }

  private get audible(): boolean {
    return this.switchedOn ?? (soundsOn(this.settings.prefs) && this.choices.get('sounds'));
  }
}
