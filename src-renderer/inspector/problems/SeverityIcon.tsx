import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Problem } from '../../../shared/flow/types.ts';
import { useText } from '../../ui/index.ts';
import { messages } from './messages.ts';
import './problems.css';

export function SeverityIcon({ severity }: Pick<Problem, 'severity'>): ReactElement {
  const t = useText();
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  return (
    <Icon
      size={14}
      className="problem-icon"
      data-severity={severity}
      role="img"
      aria-label={t(messages[severity])}
    />
  );
}
