import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, Switch, TextField, toast, toastError, useText } from '../../ui/index.ts';
import { serve } from '../actions.ts';
import { words } from '../messages.ts';
import { useRun } from '../store.ts';

export function BridgeSwitch(): ReactNode {
  const t = useText();
  const url = useRun((state) => state.bridgeUrl);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(url ?? '').then(() => toast(words.copied, 'success'), toastError);
  return (
    <div className="bridge-switch" title={t(words.serveHint)}>
      <Switch label={t(words.serve)} checked={url !== undefined} onChange={serve} />
      {url !== undefined && (
        <>
          <TextField aria-label={t(words.bridgeUrl)} className="grow" value={url} monospace readOnly />
          <IconButton icon={Copy} size="small" label={t(words.copy)} onClick={copy} />
        </>
      )}
    </div>
  );
}
