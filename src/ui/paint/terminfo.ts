import { loadNow } from '../../base/load.js';

type Capability = (this: unknown, parameters: unknown[]) => string;

/** The parts of blessed's terminfo reader that its published types leave out. */
interface Tput {
  /** Where it looks for entries before falling back on its own. */
  readonly ipaths: string[];
  readonly prototype: { _compile(info: unknown, name: string, source: unknown): Capability };
}

/** Call it once, before blessed's first screen. */
export function tuneTerminfo(xterm: boolean): void {
  const { ipaths, prototype } = loadNow<Tput>('blessed/lib/tput.js');
  // blessed misreads many modern entries; its own copy of xterm's suits them all.
  if (xterm) ipaths.length = 0;

  // It would turn every capability into code at each start. The few that we use are compiled when first needed.
  const compile = prototype._compile;
  prototype._compile = function (info, name, source) {
    if (typeof source !== 'string' || source === '') return compile.call(this, info, name, source);
    let compiled: Capability | undefined;
    return (parameters) => {
      compiled ??= compile.call(this, info, name, source);
      return compiled.call(this, parameters);
    };
  };
}
