import { phrase, UserError, type Phrase } from '../../shared/phrase.ts';

const HOST_GONE = phrase(
  'Playgraph is not answering. Check that it is still running; your edits stay in this window.',
  'Playgraph 没有响应。请确认它仍在运行；你的修改仍保留在此窗口中。',
  'Playgraph が応答しません。起動したままか確認してください。編集内容はこのウィンドウに残っています。',
);

/** The page's own address holds the token, so a relative one carries it too. */
async function request(path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const post = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`.${path}`, { ...(body !== undefined && post), signal }).catch(
    (error: unknown) => {
      throw signal?.aborted ? error : new UserError(HOST_GONE);
    },
  );
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => ({}))) as { error?: Phrase };
  throw new UserError(refusal.error ?? HOST_GONE);
}

/** Calls to the host, by paths such as `/api/runs/start`. A refusal is thrown as a `UserError`. */
export const api = {
  async get<Result>(path: string, signal?: AbortSignal): Promise<Result> {
    return (await request(path, undefined, signal)).json() as Promise<Result>;
  },

  async post<Result>(path: string, body: unknown = {}, signal?: AbortSignal): Promise<Result> {
    return (await request(path, body, signal)).json() as Promise<Result>;
  },

  /** Posts to a route that answers with `streamLines`. Resolves when the stream ends or `signal` aborts. */
  async stream<Message>(
    path: string,
    body: unknown,
    onMessage: (message: Message) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    try {
      const reader = (await request(path, body, signal))
        .body!.pipeThrough(new TextDecoderStream())
        .getReader();
      let unfinished = '';
      for (;;) {
        const { done, value } = await reader.read().catch(() => {
          throw new UserError(HOST_GONE);
        });
        if (done) return;
        const lines = value.split('\n');
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop()!;
        for (const line of lines) {
          if (signal?.aborted) return;
          const { message, error } = JSON.parse(line) as { message: Message; error?: Phrase };
          if (error) throw new UserError(error);
          onMessage(message);
        }
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  },
};
