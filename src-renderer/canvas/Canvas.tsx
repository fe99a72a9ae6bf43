import { ReactFlow } from '@xyflow/react';
import '@xyflow/react/base.css';
import type { ReactElement } from 'react';

export function Canvas(): ReactElement {
  return <ReactFlow nodes={[]} edges={[]} />;
}
