import electron from 'electron';
import { runShell } from './shell.ts';

// Never awaited here: Electron is not ready until this module has finished.
void runShell(electron, process);
