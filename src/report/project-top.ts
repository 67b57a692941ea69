import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryOf } from '../record';
import { placesIn, type Workspace } from './workspace';

/** Until there is a goal to tell by, agents' files and their first goal belong at the top of the checkout. */
export function atProjectTop(workspace: Workspace): Workspace {
  const isChosen =
    workspace.isNamed || existsSync(join(workspace.root, 'work/goals')) || placesIn(workspace).length > 0;
  return isChosen ? workspace : { ...workspace, root: repositoryOf(workspace.root)?.own.folder ?? workspace.root };
}
