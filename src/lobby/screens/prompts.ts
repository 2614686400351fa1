import type { Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import { Prompt, type PromptOptions } from '../../ui/widgets/prompt.js';

/** A prompt that stays open until its text parses. */
export function promptFor<T>(
  options: Omit<PromptOptions, 'submit'>,
  parse: (text: string) => Result<T>,
  then: (value: T) => void,
): Prompt {
  const submit = (text: string): string | undefined => {
    const result = parse(text);
    return result.ok ? void then(result.value) : capitalized(result.reason);
  };
  return new Prompt({ ...options, submit });
}
