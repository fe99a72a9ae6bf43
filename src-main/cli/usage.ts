import { InvalidArgumentError } from 'commander';

/** The command was called wrongly: exit status 2, where a `UserError` gives 1. */
export class UsageError extends Error {}

/** A parser for an option that takes a whole number: `.option('--runs <n>', '…', wholeNumber(1))`. */
export function wholeNumber(min = 0, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^-?\d+$/.test(text) ? Number(text) : NaN;
    if (number >= min && number <= max) return number;
    const range = max === Number.MAX_SAFE_INTEGER && !(number > max) ? `${min} or more` : `${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

/** The closing part of a command's help: `.addHelpText('after', examples('playgraph run game'))`. */
export function examples(...lines: string[]): string {
  return ['', 'Examples:', ...lines.map((line) => `  ${line}`)].join('\n');
}
