// What replies must look like, worked out from how the flow reads them and from the example in the prompt.
import { memoize } from '../../flow/memo.ts';
import { outputIdOf } from '../../flow/node.ts';
import type { Flow, FlowNode } from '../../flow/types.ts';
import type { Language } from '../../phrase.ts';
import type { Dict, Value } from '../../python/value.ts';
import type { Random } from '../../random.ts';
import { exampleIn, promptText } from './example.ts';
import { Inventor } from './invent.ts';
import { demandsOf } from './read-flow.ts';
import { schemaOf } from './schema.ts';
import type { Shape } from './shape.ts';

export { sampleGames, sampleOutput } from './sample.ts';

interface Brief {
  readonly shape?: Shape;
  readonly example?: Dict;
  readonly language: Language;
}

function languageOf(text: string): Language {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const kana = count(/[\u3041-\u30fa]/g);
  const han = count(/[\u4e00-\u9fff]/g);
  if ((kana + han) * 8 <= count(/[a-z]/gi)) return 'en';
  return kana * 10 > han ? 'ja' : 'zh';
}

const briefs = memoize((flow: Flow) =>
  memoize((node: FlowNode): Brief => {
    const prompt = promptText(flow, node);
    return {
      shape: demandsOf(flow).get(outputIdOf(node)),
      example: exampleIn(prompt),
      language: languageOf(prompt),
    };
  }),
);

/** A stand-in reply that later nodes can read. Over many draws it takes both sides of their conditions. */
export function inventReply(flow: Flow, node: FlowNode, random: Random): Value {
  const { shape, example, language } = briefs(flow)(node);
  return new Inventor(random, language).reply(shape, example);
}

/** A JSON schema for the node's replies, if the flow reads them as objects. */
export function replySchema(flow: Flow, node: FlowNode): Dict | undefined {
  const { shape, example } = briefs(flow)(node);
  return shape && shape.keys.size > 0 ? schemaOf(shape, example) : undefined;
}
