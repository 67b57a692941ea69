import type { ButtonView, GoalView } from '../../../webview/protocol/view';

const keyOf = ({ action, input = {}, ask = [] }: ButtonView): string => JSON.stringify([action, input, ask]);

/**
 * Several rules may call for one step or give one reason. It stays where it first stands: under "Needs you", then in
 * the header, then down the page. Menus keep all their items.
 */
export function sayOnce(view: GoalView): GoalView {
  const offered = new Set<string>();
  function once(button: ButtonView | undefined): ButtonView | undefined {
    if (!button || offered.has(keyOf(button))) return undefined;
    offered.add(keyOf(button));
    return button;
  }
  const withNewButtons = <Part extends { buttons: ButtonView[] }>(part: Part): Part => ({
    ...part,
    buttons: part.buttons.filter(once),
  });

  const attention = view.attention.map(withNewButtons);
  const pressing = new Set(offered);
  const isSaid = (message: string): boolean =>
    attention.some(({ why }) => why !== '' && (why.includes(message) || message.startsWith(why)));
  const likely = once(view.header.likely);
  // Pause stays in sight, but is not what the page suggests while something needs the person.
  const yields = likely?.action === 'pause' && attention[0]?.buttons.length;
  const header = yields ? { ...view.header, likely: undefined, hold: likely } : { ...view.header, likely };
  for (const { statusButtons } of view.acceptance.criteria) statusButtons.forEach(once);
  const gaps = view.gaps
    ?.filter(({ message, button }) => !isSaid(message) && !(button && pressing.has(keyOf(button))))
    .map((gap) => (gap.button && !once(gap.button) ? { message: gap.message, remedy: '' } : gap));
  const satisfy = once(view.satisfy);
  const isAllSaid = gaps?.length === 0 && (view.gaps?.length || (view.satisfy && !satisfy));
  const problems = view.problems.items.filter(({ message }) => !isSaid(message));

  return {
    ...view,
    attention,
    header,
    gaps: isAllSaid ? undefined : gaps,
    satisfy,
    wait: view.wait && withNewButtons(view.wait),
    budget: view.budget && withNewButtons(view.budget),
    uncertain: view.uncertain.map(withNewButtons),
    problems: {
      total: view.problems.total - (view.problems.items.length - problems.length),
      items: problems.map(withNewButtons),
    },
  };
}
