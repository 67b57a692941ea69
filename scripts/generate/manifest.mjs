// The manifest's commands and menus, from the action table and the editor's own declarations.
import { actionPlaces, editorCommands, ifAvailable } from '../../src/extension/declarations';
import { actions } from '../../src/record';

const id = (name) => `mosaicGoals.${name}`;
const all = (...clauses) => clauses.filter(Boolean).join(' && ');
const inView = 'view == mosaicGoals.goals';
const trusted = '!mosaicGoals.restricted';
const rowHas = (...words) => `viewItem =~ /\\b${words.length > 1 ? `(?:${words.join('|')})` : words[0]}\\b/`;

const placeOf = ({ name, transition }) => actionPlaces[name] ?? (transition ? 'state' : 'update');
const onGoals = Object.values(actions).filter(({ name }) => name !== 'create');
const placed = (...places) => onGoals.filter((action) => places.includes(placeOf(action)));

const create = { ...actions.create, palette: 'workbenchState != empty', trusted: true, view: 'navigation@1' };
const asCommand = (action) => ({
  ...action,
  palette: placeOf(action) !== 'itemsOnly' && ifAvailable(action.name),
  trusted: true,
});
const own = Object.entries(editorCommands).map(([name, command]) => ({ name, ...command }));
export const everyCommand = [create, ...onGoals.map(asCommand), ...own];

const entry = (name, group, ...clauses) => ({ command: id(name), when: all(...clauses), group });
const trustOf = (command) => command.trusted && trusted;
const rows = (group, list, ...clauses) =>
  list.map(({ name }, index) => entry(name, `${group}@${index + 1}`, inView, rowHas(name), trusted, ...clauses));

function rowMenu() {
  const updates = placed('update').map(({ name }) => name);
  return [
    ...own.flatMap((each) =>
      each.row ? entry(each.name, each.row.group, inView, rowHas(each.row.word), trustOf(each)) : [],
    ),
    ...['pause', 'resume'].map((name) => entry(name, 'inline@2', inView, rowHas(name), trusted, rowHas('goal'))),
    ...rows('2_state', placed('state')),
    { submenu: id('update'), when: all(inView, rowHas('goal'), rowHas(...updates), trusted), group: '3_update' },
    ...rows('3_update', placed('update', 'itemsOnly'), rowHas('item')),
    ...rows('4_repair', placed('repair')),
  ];
}

const commands = everyCommand.map(({ name, title, icon }) => ({
  command: id(name),
  category: 'Goals',
  title,
  icon: `$(${icon})`,
}));

const menus = {
  commandPalette: everyCommand.flatMap((each) => {
    const when = each.palette === false ? 'false' : all(trustOf(each), each.palette);
    return when ? { command: id(each.name), when } : [];
  }),
  'view/title': everyCommand.flatMap((each) =>
    each.view ? entry(each.name, each.view, inView, trustOf(each), each.palette) : [],
  ),
  'view/item/context': rowMenu(),
  [id('update')]: placed('update').map(({ name }, index) => entry(name, `update@${index + 1}`, rowHas(name))),
  'editor/title': own.flatMap((each) =>
    each.editorTitle ? entry(each.name, 'navigation', each.editorTitle, trustOf(each)) : [],
  ),
};

export const withCommands = (manifest) => ({ ...manifest, contributes: { ...manifest.contributes, commands, menus } });
