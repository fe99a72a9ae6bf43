import type { Flow, Rule } from '../../flow/types.ts';
import { joinPhrases, phrase, type Phrase, UserError, verbatim } from '../../phrase.ts';
import { parseExpression } from '../../python/analysis.ts';
import { explain } from '../../python/explain.ts';
import { evaluate, isTruthy, PyError } from '../../python/index.ts';
import { gameScope } from '../scope.ts';
import type { Snapshot } from '../snapshot.ts';

function naming({ expression }: Rule): Phrase {
  return phrase(`The rule \`${expression}\``, `规则 \`${expression}\` `, `ルール \`${expression}\` `);
}

export function requireReadable(rules: readonly Rule[]): void {
  for (const rule of rules) {
    try {
      parseExpression(rule.expression);
    } catch (error) {
      if (!(error instanceof PyError)) throw error;
      throw new UserError(
        joinPhrases(
          [naming(rule), phrase(' cannot be read. ', '无法解析。', 'を読めません。'), error.phrase],
          '',
        ),
      );
    }
  }
}

/** True if the rule holds, else why not. A rule about something that has no value yet gives undefined. */
export function checkRule(rule: Rule, flow: Flow, snapshot: Snapshot): true | Phrase | undefined {
  const scope = gameScope(flow, snapshot);
  try {
    if (isTruthy(evaluate(rule.expression, scope))) return true;
    const values = explain(rule.expression, scope).map(({ text }) => text);
    return joinPhrases(
      [naming(rule), phrase(' is broken: ', '被违反：', 'に違反しました：'), verbatim(values.join(''))],
      '',
    );
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
    if (error.kind === 'NameError') return undefined;
    return joinPhrases(
      [naming(rule), phrase(' failed. ', '出错。', 'でエラーが起きました。'), error.phrase],
      '',
    );
  }
}
