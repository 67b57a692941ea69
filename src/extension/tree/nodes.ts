import type { Attention, Criterion, Step, Task } from '../../record';
import type { Standing } from '../appearance';
import type { Summary } from '../overview';

export type GroupId = 'needs-you' | Standing;

export interface GroupNode {
  kind: 'group';
  id: string;
  group: GroupId;
}

/** Ends a list that is too long to show at once. */
export interface MoreNode {
  kind: 'more';
  id: string;
  parent: GroupNode | SectionNode;
  hidden: number;
}

/** `goal` is the folder, which makes each of these rows an argument for any command. */
interface OfGoal {
  id: string;
  goal: string;
}

export interface GoalNode extends OfGoal {
  kind: 'goal';
  parent: GroupNode;
  summary: Summary;
}

export interface SectionNode extends OfGoal {
  kind: 'section';
  parent: GoalNode;
  section: 'criteria' | 'tasks';
}

export type ItemNode = OfGoal & { steps: Step[]; summary: Summary } & (
    | { kind: 'criterion'; parent: SectionNode; criterion: Criterion; statusSteps: Step[] }
    | { kind: 'task'; parent: SectionNode; task: Task; statusSteps: Step[] }
    | { kind: 'attention'; parent: GoalNode; attention: Attention }
  );

export type Node = GroupNode | MoreNode | GoalNode | SectionNode | ItemNode;
