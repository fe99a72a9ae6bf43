// The exported game: one page with the runtime and the stages, and no editor.
// First, so that every component's styles come after the base ones.
import '../ui/index.ts';
import { createRoot } from 'react-dom/client';
import { readFlow } from '../../shared/flow/read.ts';
import { Autosave } from './autosave.ts';
import { Player } from './Player.tsx';

const { id, texts } = JSON.parse(document.getElementById('game')!.textContent) as {
  id: string;
  texts: [string, string][];
};
const autosave = new Autosave(id);
const root = createRoot(document.getElementById('root')!);
void autosave
  .read()
  .then((saved) => root.render(<Player flow={readFlow(new Map(texts))} autosave={autosave} saved={saved} />));
