import { jsonLanguage } from '@codemirror/lang-json';
import { pythonLanguage } from '@codemirror/lang-python';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { Decoration, MatchDecorator, ViewPlugin, type EditorView, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';

export type CodeLanguage = 'expression' | 'template' | 'json';

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: 'code-keyword' },
    { tag: tags.string, class: 'code-string' },
    { tag: [tags.number, tags.bool, tags.null], class: 'code-constant' },
    { tag: [tags.function(tags.variableName), tags.propertyName], class: 'code-name' },
    { tag: tags.comment, class: 'code-faint' },
  ]),
);

const placeholderMark = Decoration.mark({ class: 'code-placeholder' });
const escapeMark = Decoration.mark({ class: 'code-faint' });

const templateParts = new MatchDecorator({
  regexp: /\{\{|\}\}|\{[^{}"'\s][^{}"]*\}/g,
  decoration: ([text]) => (text.length === 2 ? escapeMark : placeholderMark),
});

const templateHighlighting = ViewPlugin.define(
  (view: EditorView) => ({
    marks: templateParts.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = templateParts.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export const HIGHLIGHTING: Record<CodeLanguage, Extension> = {
  expression: [pythonLanguage, colours],
  json: [jsonLanguage, colours],
  template: templateHighlighting,
};
