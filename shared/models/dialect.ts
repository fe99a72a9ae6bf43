import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { toPlain } from '../python/plain.ts';
import { type Complaint, fieldsOf } from './complaint.ts';
import type { Endpoint, JsonMode, TokenLimitName } from './setup.ts';
import type { ModelRequest } from './types.ts';

/** `anyObject` is a schema that amounts to JSON mode, for LM Studio, which has no JSON mode. */
type Format = 'schema' | 'object' | 'anyObject';
type Option = Format | TokenLimitName | 'temperature' | 'stream_options' | 'stream';

const FORMATS: Record<JsonMode, readonly Format[]> = {
  auto: ['schema', 'object'],
  schema: ['schema', 'anyObject'],
  object: ['object'],
  off: [],
};

/** The options that a server may name when it refuses them. */
const NAMED_OPTIONS = [
  'max_tokens',
  'max_completion_tokens',
  'temperature',
  'stream_options',
  'stream',
] as const;

export interface Wording {
  readonly body: ChatCompletionCreateParams;
  readonly format?: Format;
}

/** OpenAI's strict mode wants every property required and no others allowed, all the way down. */
function qualifiesAsStrict(schema: unknown): boolean {
  const { type, properties, required, additionalProperties, items } = fieldsOf(schema);
  if (type === 'array') return qualifiesAsStrict(items);
  if (type !== 'object') return typeof type === 'string';
  return (
    additionalProperties === false &&
    Array.isArray(required) &&
    Object.entries(fieldsOf(properties)).every(
      ([key, part]) => required.includes(key) && qualifiesAsStrict(part),
    )
  );
}

function responseFormat(
  format: Format,
  request: ModelRequest,
): ChatCompletionCreateParams['response_format'] {
  if (format === 'object') return { type: 'json_object' };
  const schema =
    format === 'schema' && request.schema ? fieldsOf(toPlain(request.schema)) : { type: 'object' };
  const strict = schema.type === 'object' && qualifiesAsStrict(schema);
  return { type: 'json_schema', json_schema: { name: 'reply', schema, ...(strict && { strict }) } };
}

/** Words the requests for one model, and learns from each 400 what to leave out. */
export class Dialect {
  private readonly refused = new Set<Option>();
  private mode: JsonMode;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly model: string,
  ) {
    this.mode = endpoint.jsonMode ?? 'auto';
  }

  word(request: ModelRequest): Wording {
    const { maxTokens, tokenLimitName = 'max_tokens' } = this.endpoint;
    const allows = (option: Option): boolean => !this.refused.has(option);
    const format = FORMATS[this.mode].find((each) => allows(each) && this.suits(each, request));
    const limitName = [tokenLimitName, 'max_completion_tokens' as const, 'max_tokens' as const].find(allows);
    const body = {
      model: this.model,
      messages: request.messages.map(({ role, content }) => ({ role, content })),
      ...(allows('stream') && { stream: true }),
      ...(allows('stream') && allows('stream_options') && { stream_options: { include_usage: true } }),
      ...(format && { response_format: responseFormat(format, request) }),
      ...(request.temperature !== undefined && allows('temperature') && { temperature: request.temperature }),
      ...(maxTokens !== undefined && limitName && { [limitName]: maxTokens }),
    };
    return { body: body as ChatCompletionCreateParams, format };
  }

  /** Whether the next request will differ. Each success drops an option, so adapting always ends. */
  adapt({ body, format }: Wording, { code, message }: Complaint): boolean {
    const words = `${code} ${message}`;
    const aboutFormat = format !== undefined && /response_format|json|schema|grammar/i.test(words);
    const named = NAMED_OPTIONS.find((option) => option in body && new RegExp(`\\b${option}\\b`).test(words));
    const culprit = aboutFormat ? format : (named ?? format);
    if (!culprit) return false;
    this.refused.add(culprit);
    if (culprit === 'object' && /must be .?json_schema/.test(words)) this.mode = 'schema';
    return true;
  }

  private suits(format: Format, { schema, messages }: ModelRequest): boolean {
    if (format === 'schema') return schema !== undefined;
    if (schema && schema.get('type') !== 'object') return false;
    // OpenAI and DeepSeek refuse JSON mode unless a message asks for JSON.
    return format === 'anyObject' || messages.some(({ content }) => /json/i.test(content));
  }
}
