import type { OverviewUpdate } from '../protocol/overview';

export interface PageProps extends Pick<OverviewUpdate, 'cards' | 'partial' | 'since' | 'readOnly'> {
  /** Changes once a minute, so that ages are worded anew. */
  minute: number;
}
