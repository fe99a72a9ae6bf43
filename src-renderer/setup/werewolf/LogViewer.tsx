import { FolderOpen, ScrollText } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { readRecording, type Frame } from '../../../shared/games/werewolf/log/frames.ts';
import { LOG_TOO_LARGE, MAX_LOG_SIZE } from '../../../shared/games/werewolf/log/lines.ts';
import { UserError, type Phrase } from '../../../shared/phrase.ts';
import { Button, Dialog, EmptyState, Notice, phraseOf, useText } from '../../ui/index.ts';
import { LogPlayer } from './LogPlayer.tsx';
import { messages } from './messages.ts';
import './setup.css';

interface Opened {
  readonly name: string;
  /** Tells one opening of a file from the next. */
  readonly time: number;
  readonly frames: readonly Frame[];
  readonly problem?: Phrase;
}

async function textOf(file: File): Promise<string> {
  if (file.size > MAX_LOG_SIZE) throw new UserError(LOG_TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(
    bytes,
  );
}

async function read(file: File): Promise<Opened> {
  const opened = { name: file.name, time: performance.now() };
  try {
    const { frames, error } = readRecording(await textOf(file));
    return { ...opened, frames, problem: error?.phrase };
  } catch (error) {
    return { ...opened, frames: [], problem: phraseOf(error) };
  }
}

export function LogViewer({ onClose }: { readonly onClose: () => void }): ReactNode {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const [opened, setOpened] = useState<Opened>();
  const open = (files: FileList | null): void => {
    if (files?.[0]) void read(files[0]).then(setOpened);
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    open(event.dataTransfer.files);
  };
  const button = (
    <Button icon={FolderOpen} data-autofocus onClick={() => input.current?.click()}>
      {t(messages.openLog)}
    </Button>
  );
  const playable = opened !== undefined && opened.frames.length > 0;
  return (
    <Dialog
      title={opened?.name ?? t(messages.logTitle)}
      size="large"
      footer={playable && button}
      onClose={onClose}
    >
      <div className="log-viewer" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
        <input
          ref={input}
          type="file"
          hidden
          onChange={({ target }) => {
            open(target.files);
            target.value = '';
          }}
        />
        {opened?.problem && <Notice tone="danger">{t(opened.problem)}</Notice>}
        {playable ? (
          <LogPlayer key={opened.time} frames={opened.frames} />
        ) : (
          <EmptyState icon={ScrollText} title={t(messages.noLog)} hint={t(messages.noLogHint)}>
            {button}
          </EmptyState>
        )}
      </div>
    </Dialog>
  );
}
