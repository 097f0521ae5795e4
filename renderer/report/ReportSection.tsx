import type { ReactNode } from 'react';
import { Card, Section } from '../ui/layout';
import { ReportForm } from './ReportForm';

export function ReportSection(): ReactNode {
  return (
    <Section
      title="Report"
      note="One HTML file that opens anywhere, offline: findings, charts, tables and a methods paragraph for a paper."
    >
      <Card>
        <ReportForm />
      </Card>
    </Section>
  );
}
