import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryOf } from '../record';
import { placesIn, type Workspace } from './workspace';

/** A client starts its server wherever its agent happens to be. The first goal still belongs at the top of the checkout. */
export function atProjectTop(workspace: Workspace): Workspace {
  const isChosen = existsSync(join(workspace.root, 'work/goals')) || placesIn(workspace).length > 0;
  return isChosen ? workspace : { ...workspace, root: repositoryOf(workspace.root)?.own.folder ?? workspace.root };
}
