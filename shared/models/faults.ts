import { joinPhrases, phrase, type Phrase } from '../phrase.ts';
import { ModelError, type ModelFault } from './types.ts';

/** What can go wrong with a request, whether to ask again, and what the user can do. `host` never holds a secret. */
const FAULTS = {
  unreachable: (host) => [
    'later',
    phrase(
      `Can't reach ${host}. Check that the server is running, and the base URL.`,
      `无法连接到 ${host}。请检查服务器是否在运行，以及基础 URL 是否正确。`,
      `${host} に接続できません。サーバーが動いているか、ベース URL が正しいかを確認してください。`,
    ),
  ],
  stalled: (host) => [
    'later',
    phrase(
      `${host} went silent and timed out. If the model is only slow, raise the timeout.`,
      `${host} 长时间没有响应，已超时。如果只是模型较慢，请调高超时时间。`,
      `${host} からの応答が途絶え、タイムアウトしました。モデルが遅いだけなら、タイムアウトを延ばしてください。`,
    ),
  ],
  endedEarly: (host) => [
    'later',
    phrase(
      `The reply from ${host} ended before it was finished.`,
      `${host} 的回复在完成之前就中断了。`,
      `${host} からの返答が完了前に途切れました。`,
    ),
  ],
  busy: (host) => [
    'later',
    phrase(
      `${host} is busy or over its rate limit. Try again shortly.`,
      `${host} 繁忙或超出了速率限制。请稍后再试。`,
      `${host} が混雑しているか、レート制限を超えています。少し待ってからやり直してください。`,
    ),
  ],
  broken: (host) => [
    'later',
    phrase(
      `${host} failed to answer. Try again shortly.`,
      `${host} 未能作答。请稍后再试。`,
      `${host} でエラーが起きました。少し待ってからやり直してください。`,
    ),
  ],
  wrongKey: (host) => [
    'never',
    phrase(
      `${host} refused the API key. Check the key in the model settings, or the variable named by --api-key-env.`,
      `${host} 拒绝了 API 密钥。请检查模型设置中的密钥，或 --api-key-env 指定的环境变量。`,
      `${host} が API キーを拒否しました。モデル設定のキーか、--api-key-env で指定した環境変数を確認してください。`,
    ),
  ],
  keyWanted: (host) => [
    'never',
    phrase(
      `${host} wants an API key, and none was sent. Add one in the model settings, or name its variable with --api-key-env.`,
      `${host} 需要 API 密钥，但尚未提供。请在模型设置中添加，或用 --api-key-env 指定环境变量。`,
      `${host} には API キーが必要です。モデル設定で追加するか、--api-key-env で環境変数を指定してください。`,
    ),
  ],
  noCredit: (host) => [
    'never',
    phrase(
      `The account at ${host} has no quota left. Add credit there, or use another key or model.`,
      `${host} 的账户额度已用完。请充值，或改用其他密钥或模型。`,
      `${host} のアカウントの利用枠がありません。残高を追加するか、別のキーやモデルを使ってください。`,
    ),
  ],
  notFound: (host) => [
    'never',
    phrase(
      `${host} has no such model or path. Check the model's name, and the base URL, which usually ends in /v1.`,
      `${host} 上没有这个模型或路径。请检查模型名称和基础 URL（通常以 /v1 结尾）。`,
      `${host} にそのモデルまたはパスがありません。モデル名とベース URL（通常は /v1 で終わります）を確認してください。`,
    ),
  ],
  promptTooLong: (host) => [
    'never',
    phrase(
      `The prompt is too long for the model at ${host}. Put less history in it, or give the model a larger context.`,
      `提示词超出了 ${host} 上模型的上下文长度。请减少历史内容，或调大模型的上下文。`,
      `プロンプトが ${host} のモデルには長すぎます。履歴を減らすか、モデルのコンテキストを広げてください。`,
    ),
  ],
  refused: (host) => [
    'never',
    phrase(
      `${host} refused the request. Check the model's name and settings.`,
      `${host} 拒绝了请求。请检查模型名称和设置。`,
      `${host} がリクエストを拒否しました。モデル名と設定を確認してください。`,
    ),
  ],
  filtered: (host) => [
    'never',
    phrase(
      `The content filter at ${host} stopped the reply. Reword the prompt, or use another model.`,
      `${host} 的内容过滤器拦下了回复。请改写提示词，或改用其他模型。`,
      `${host} のコンテンツフィルターが返答を止めました。プロンプトを書き換えるか、別のモデルを使ってください。`,
    ),
  ],
  redirected: (host) => [
    'never',
    phrase(
      `${host} answered with a redirect. It is not followed, so that the key stays where you sent it. Set the base URL to the final address.`,
      `${host} 返回了重定向。为避免密钥被转发，不会跟随重定向。请将基础 URL 设为最终地址。`,
      `${host} がリダイレクトを返しました。キーを守るため、リダイレクトには従いません。ベース URL に転送先のアドレスを設定してください。`,
    ),
  ],
  notAnApi: (host) => [
    'later',
    phrase(
      `${host} did not answer as an OpenAI-compatible API does. Check the base URL, which usually ends in /v1.`,
      `${host} 的响应不符合 OpenAI 兼容 API 的格式。请检查基础 URL（通常以 /v1 结尾）。`,
      `${host} の応答が OpenAI 互換 API の形式ではありません。ベース URL（通常は /v1 で終わります）を確認してください。`,
    ),
  ],
  endless: (host) => [
    'never',
    phrase(
      `The reply from ${host} went on past the limit of size or time. Set a token limit in the model settings.`,
      `${host} 的回复超出了大小或时间上限。请在模型设置中设定 token 上限。`,
      `${host} からの返答がサイズまたは時間の上限を超えました。モデル設定でトークン上限を設定してください。`,
    ),
  ],
  adapted: (host) => [
    'adapted',
    phrase(
      `${host} refused an option of the request, which is left out from now on.`,
      `${host} 不接受请求中的某个选项，之后将不再发送。`,
      `${host} がリクエストのオプションを受け付けないため、以後は省きます。`,
    ),
  ],
} satisfies Record<string, (host: string) => [ModelFault['retry'], Phrase]>;

export type FaultKind = keyof typeof FAULTS;

/** `detail` is the status and the server's own words, already scrubbed. */
export function modelError(
  kind: FaultKind,
  host: string,
  detail = '',
  extra: Omit<ModelFault, 'retry'> = {},
): ModelError {
  const [retry, advice] = FAULTS[kind](host);
  const said = detail ? phrase(`(${detail})`, `（${detail}）`, `（${detail}）`) : undefined;
  return new ModelError(joinPhrases([advice, said]), { retry, ...extra });
}
