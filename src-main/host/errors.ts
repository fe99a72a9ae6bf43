import { joinPhrases, UserError, verbatim, type Phrase } from '../../shared/phrase.ts';
import { causeOf } from './folder/system-error.ts';

/** What to tell the user about anything thrown. Never a stack trace. */
export function describeError(error: unknown): Phrase {
  if (error instanceof UserError) return error.phrase;
  if (!(error instanceof Error)) return verbatim(String(error));
  const { code, path } = error as NodeJS.ErrnoException;
  return code && path ? joinPhrases([verbatim(`${path}:`), causeOf(error)]) : verbatim(error.message);
}
