import { useEffect, useState } from 'react';
import type { Phrase } from '../../shared/phrase.ts';
import { api } from '../app/api.ts';
import { phraseOf } from '../ui/index.ts';

export interface Request<Result> {
  readonly pending?: boolean;
  readonly result?: Result;
  readonly error?: Phrase;
  start(body: unknown): void;
}

interface Attempt<Result> extends Omit<Request<Result>, 'start'> {
  readonly subject: string;
  readonly controller: AbortController;
}

/** A call to the host that is dropped, and its result forgotten, when what it was about changes. */
export function useRequest<Result>(path: string, subject: string): Request<Result> {
  const [attempt, setAttempt] = useState<Attempt<Result>>();
  if (attempt && attempt.subject !== subject) setAttempt(undefined);
  const controller = attempt?.controller;
  useEffect(() => () => controller?.abort(), [controller]);

  const start = (body: unknown): void => {
    const own = { subject, controller: new AbortController() };
    const settle = (outcome: Partial<Attempt<Result>>): void => {
      if (!own.controller.signal.aborted) setAttempt({ ...own, ...outcome });
    };
    settle({ pending: true });
    api.post<Result>(path, body, own.controller.signal).then(
      (result) => settle({ result }),
      (error: unknown) => settle({ error: phraseOf(error) }),
    );
  };
  return { ...attempt, start };
}
