import { editor } from '../editor-api';
import type { FromForm } from '../protocol/new-goal';

export const post = (message: FromForm): void => editor.postMessage(message);
