import type { VNode } from 'preact';
import { approvalLooks, freshnessLooks, gradeLooks, verdictLooks } from '../looks';
import { AuthorityBadge } from '../parts/authority';
import { onSingleClick, OpenButton, StepButton, StepButtons, useRun } from '../parts/buttons';
import { CommandLine, Pins } from '../parts/evidence';
import { Badge, Icon, Mark } from '../parts/marks';
import { Menu } from '../parts/menu';
import { Section } from '../parts/section';
import { Facts, LineLink, Text } from '../parts/text';
import { UnreadList } from '../parts/unread';
import type { ApprovalView, CriterionView, GoalView } from '../protocol/view';

function toneOf({ status, freshness, proven }: CriterionView): string {
  if (status !== 'verified') return verdictLooks[status]?.tone ?? 'empty';
  const tone = freshness === 'unpinned' ? 'good' : freshnessLooks[freshness].tone;
  return tone === 'good' && !proven ? 'warn' : tone;
}

function Criterion({ criterion }: { criterion: CriterionView }): VNode {
  const { id, status, toggle, proof, approvers } = criterion;
  const run = useRun();
  const verified = status === 'verified';
  const isSound = criterion.freshness === 'fresh' || criterion.freshness === 'unpinned';
  const verdict = verified ? !isSound && freshnessLooks[criterion.freshness] : verdictLooks[status];
  // An approver's criterion rests on their verdict, which has a row of its own.
  const grade = proof.grade && approvers.length === 0 && gradeLooks[proof.grade];
  const facts = [
    { label: 'Evidence', text: criterion.evidence },
    { label: 'Said to hold after a change', text: proof.stillHolds ? [{ text: proof.stillHolds }] : [] },
    { label: 'Sign-off', text: approvers.length > 0 ? [{ text: approvers.join(', ') }] : [] },
    { label: 'Notes', text: criterion.notes },
  ];
  return (
    <li class="row">
      <button
        class={`checkbox ${toneOf(criterion)}`}
        role="checkbox"
        aria-checked={verified}
        aria-disabled={!toggle}
        aria-label={`${id} verified`}
        title={
          toggle?.label ?? (approvers.length > 0 ? `Verified by the approval of ${approvers.join(', ')}` : undefined)
        }
        onClick={onSingleClick(() => toggle && run(toggle))}
      >
        {verified && <Icon name="check" />}
      </button>
      <div class="row-body">
        {(verdict || grade) && (
          <span class="status">
            {verdict && <Badge look={verdict} />}
            {grade && <Badge look={isSound ? grade : { ...grade, tone: 'plain' }} />}
          </span>
        )}
        <p>
          <LineLink class="line id" location={criterion.location}>
            {id}
          </LineLink>{' '}
          <Text text={criterion.check} />
        </p>
        <CommandLine criterion={criterion} />
        <Facts facts={facts.filter(({ text }) => text.length > 0)} layout="inline" />
        <Pins criterion={criterion} />
        <StepButtons buttons={criterion.statusButtons} subject={id} />
      </div>
      <Menu label={`Actions for ${id}`} groups={[criterion.buttons]} />
    </li>
  );
}

function Approval({ approval }: { approval: ApprovalView }): VNode {
  const { owner, status, authority, relayedBy, objection, location, buttons } = approval;
  return (
    <li class="row approval">
      <Icon name="account" />
      <div class="row-body">
        <p class="badges">
          <LineLink class="line strong" location={location}>
            {owner}
          </LineLink>
          <Badge look={approvalLooks[status]} />
          <AuthorityBadge authority={authority} relayedBy={relayedBy} plain={status !== 'approved'} />
        </p>
        {objection && (
          <p>
            <Text text={objection} />
          </p>
        )}
      </div>
      <Menu label={`Actions for the sign-off by ${owner}`} groups={[buttons]} />
    </li>
  );
}

export function Acceptance({
  acceptance: { criteria, approvals, location, tools, progress, unread },
}: Pick<GoalView, 'acceptance'>): VNode {
  const summary = (
    <>
      <span class="progress" aria-hidden="true">
        {criteria.length <= 30 && criteria.map((criterion) => <span class={toneOf(criterion)} />)}
      </span>
      {progress}
    </>
  );
  return (
    <Section
      title="Acceptance"
      summary={summary}
      tools={
        <>
          <span class="tools">
            {tools.map((button) => (
              <StepButton key={button.action} button={button} />
            ))}
          </span>
          <OpenButton location={location} />
        </>
      }
    >
      <ul class="box">
        {unread && <UnreadList noun="criteria" location={unread} />}
        {criteria.map((criterion) => (
          <Criterion key={criterion.id} criterion={criterion} />
        ))}
        {approvals.map((approval) => (
          <Approval key={`by ${approval.owner}`} approval={approval} />
        ))}
      </ul>
    </Section>
  );
}

export function Gaps({ view: { gaps, satisfy } }: { view: GoalView }): VNode | null {
  if (!gaps) return null;
  return (
    <Section title="Before it is satisfied" summary={gaps.length > 0 && `${gaps.length} to go`}>
      <ul class="box">
        {gaps.map(({ message, remedy, button }) => (
          <li key={message} class="row">
            <Icon name="circle-small" />
            <div class="call">
              <p class="text" title={button && remedy}>
                {message} {!button && <span class="muted">{remedy}</span>}
              </p>
              {button && <StepButton button={button} />}
            </div>
          </li>
        ))}
        {gaps.length === 0 && (
          <li class="row">
            <Mark look={{ label: 'Ready', icon: 'pass', tone: 'good' }} />
            <div class="call">
              <p>Nothing stands in the way.</p>
              {satisfy && <StepButton button={satisfy} />}
            </div>
          </li>
        )}
      </ul>
    </Section>
  );
}
