// First, so that every component's styles come after the base ones.
import './ui/index.ts';
import { createRoot } from 'react-dom/client';
import { App } from './app/App.tsx';
import { fitPanels } from './app/panels.ts';
import { start } from './app/start.ts';

createRoot(document.getElementById('root')!).render(<App />);
addEventListener('resize', fitPanels);
void start();
