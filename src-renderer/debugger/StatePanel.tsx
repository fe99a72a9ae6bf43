import type { ReactNode } from 'react';
import { Breakpoints } from './state/Breakpoints.tsx';
import { Outputs } from './state/Outputs.tsx';
import { Watches } from './state/Watches.tsx';

export function StatePanel(): ReactNode {
  return (
    <div className="state-panel">
      <div className="state-column" tabIndex={0}>
        <Outputs />
      </div>
      <div className="state-column">
        <Watches />
        <Breakpoints />
      </div>
    </div>
  );
}
