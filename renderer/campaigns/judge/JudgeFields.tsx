import { useState, type ReactNode } from 'react';
import type { CampaignSummary } from '@shared/api/campaigns';
import type { TestSetSummary } from '@shared/api/project';
import { canBeAskedOfModels } from '@shared/judges/forms';
import type { JudgeRequest } from '@shared/judges/options';
import { protocols } from '@shared/protocols';
import { useAction } from '../../host/operations';
import { Button } from '../../ui/Button';
import { Checkbox, NumberField, Select, TextField } from '../../ui/fields';
import { Method, Row, Stack } from '../../ui/layout';
import { OptionalSelect } from '../../ui/OptionalSelect';
import { ActionStatus } from '../../ui/status';

const DEFAULT_PROTOCOL = 'esa';
const PROTOCOLS = protocols.filter(canBeAskedOfModels).map(({ name, label }) => ({ value: name, label }));

interface Props {
  form: JudgeRequest;
  testSet: TestSetSummary;
  change: (changes: Partial<JudgeRequest>) => void;
}

/** That of people's campaign, where a model can judge by it. */
export function protocolLike(campaign?: CampaignSummary): string {
  return PROTOCOLS.find(({ value }) => value === campaign?.protocol)?.value ?? DEFAULT_PROTOCOL;
}

export function JudgeFields({
  form,
  change,
  testSet,
  people,
  onKeySaved,
}: Props & { people: CampaignSummary[]; onKeySaved: () => void }): ReactNode {
  return (
    <Stack>
      <TextField
        label="Endpoint"
        hint="Any server with OpenAI’s chat API, such as http://localhost:8080/v1."
        value={form.baseUrl ?? ''}
        onChange={(baseUrl) => change({ baseUrl })}
      />
      <TextField
        label="Model"
        hint="As the endpoint names it."
        value={form.model ?? ''}
        onChange={(model) => change({ model })}
      />
      <KeyField baseUrl={form.baseUrl ?? ''} onSaved={onKeySaved} />
      <Row>
        {people.length > 0 && (
          <Select
            label="Follow the campaign"
            value={form.like ?? ''}
            choices={people.map(({ name }) => name)}
            onChange={(like) => {
              const campaign = people.find(({ name }) => name === like);
              change({ like, protocol: protocolLike(campaign), judged: campaign!.judgments > 0 });
            }}
          />
        )}
        <Select
          label="Protocol"
          value={form.protocol!}
          choices={PROTOCOLS}
          onChange={(protocol) => change({ protocol })}
        />
      </Row>
      {people.length > 0 && (
        <Checkbox
          label="Only the outputs that people have judged in it"
          value={form.judged ?? false}
          onChange={(judged) => change({ judged })}
        />
      )}
      <TextField
        label="Prompt"
        hint="Assay fills in the three names in braces, and adds the format of the answer."
        rows={5}
        value={form.prompt ?? ''}
        onChange={(prompt) => change({ prompt })}
      />
      <Limits form={form} change={change} testSet={testSet} />
    </Stack>
  );
}

function Limits({ form, change, testSet }: Props): ReactNode {
  /** 0 stands for none. */
  const optional = (
    key: 'sample' | 'maxTokens' | 'maxCost' | 'requestsPerMinute',
    label: string,
    hint: string,
  ): ReactNode => (
    <NumberField
      label={label}
      hint={hint}
      min={0}
      step={key === 'maxCost' ? 'any' : 1}
      value={form[key] ?? 0}
      onChange={(value) => change({ [key]: value || undefined })}
    />
  );
  return (
    <Method label="Sample, spending and rate">
      <Row>
        {optional('sample', 'Segments', '0 for all.')}
        <NumberField
          label="Temperature"
          hint="0 is the steadiest."
          min={0}
          max={2}
          step="any"
          value={form.temperature}
          onChange={(temperature) => change({ temperature })}
        />
        <OptionalSelect
          label="Reference"
          hint="To show the model."
          none="As people saw"
          value={form.reference}
          choices={testSet.systems.filter(({ isReference }) => isReference).map(({ name }) => name)}
          onChange={(reference) => change({ reference })}
        />
      </Row>
      <Row>
        <Prices form={form} change={change} />
        {optional('maxCost', 'Cap on the cost', '0 for none.')}
        {optional('maxTokens', 'Cap on tokens', '0 for about twice the estimate.')}
      </Row>
      <Row>
        <NumberField
          label="Tokens for an answer"
          hint="At most."
          min={1}
          value={form.answerTokens}
          onChange={(answerTokens) => change({ answerTokens })}
        />
        <NumberField
          label="Requests at a time"
          hint="At most."
          min={1}
          max={64}
          value={form.concurrency}
          onChange={(concurrency) => change({ concurrency })}
        />
        {optional('requestsPerMinute', 'Requests a minute', '0 for no limit.')}
      </Row>
      <Checkbox
        label="Ask again where the answer was refused, cut off or malformed"
        value={form.askAgain ?? false}
        onChange={(askAgain) => change({ askAgain })}
      />
    </Method>
  );
}

function Prices({ form, change }: Pick<Props, 'form' | 'change'>): ReactNode {
  const prices = { inputPrice: form.inputPrice ?? 0, outputPrice: form.outputPrice ?? 0 };
  return (['inputPrice', 'outputPrice'] as const).map((key) => (
    <NumberField
      key={key}
      label={key === 'inputPrice' ? 'Price of input' : 'Price of output'}
      hint="For a million tokens."
      min={0}
      step="any"
      value={prices[key]}
      onChange={(value) => change({ ...prices, [key]: value })}
    />
  ));
}

function KeyField({ baseUrl, onSaved }: { baseUrl: string; onSaved: () => void }): ReactNode {
  const [key, setKey] = useState('');
  const saving = useAction('judges.saveKey');
  async function save(saved: string): Promise<void> {
    if (!(await saving.run({ baseUrl, key: saved }))) return;
    setKey('');
    onSaved();
  }
  return (
    <Method label="API key">
      <TextField
        label="Key for this endpoint"
        hint="It is kept in your own settings on this machine, and never in the project."
        type="password"
        autoComplete="off"
        value={key}
        onChange={setKey}
      />
      <Row>
        <Button disabled={key.trim() === ''} onClick={() => void save(key)}>
          Save the key
        </Button>
        <Button look="quiet" onClick={() => void save('')}>
          Forget the saved key
        </Button>
      </Row>
      <ActionStatus action={saving} />
    </Method>
  );
}
