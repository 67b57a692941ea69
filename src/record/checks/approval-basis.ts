import { createHash } from 'node:crypto';
import { wholeCheckout } from '../model/covers';
import { nameKey, sameName } from '../model/ids';
import { requiredApprovers, type Terms } from './approvers';

/**
 * A digest of what an owner's verdict is about: the text of the criteria that they answer for, and the pins of the
 * work. Pins on approvers' criteria are left out, or each approval would make the one before it stale. So are
 * those on the whole checkout, which any file changes: the approval has its own pins on the files that were reviewed.
 */
export function approvalBasis(goal: Terms, owner: string): string {
  const approvers = new Set(requiredApprovers(goal).map(nameKey));
  const isOwner = (name: string): boolean => sameName(name, owner);
  const answersForAll = !goal.ownersReadable || goal.completionOwners.some(isOwner);
  const texts = goal.criteria
    .filter(({ owners }) => answersForAll || owners.some(isOwner))
    .map(({ id, check }) => `${nameKey(id)} ${check.normalize('NFC').replace(/\s+/g, ' ').trim()}`);
  const pins = goal.criteria
    .filter(({ owners }) => !owners.some((name) => approvers.has(nameKey(name))))
    .flatMap(({ id, pins }) =>
      pins.flatMap(({ path, sha256 }) => (path === wholeCheckout ? [] : `${nameKey(id)} ${path} ${sha256}`)),
    );
  return createHash('sha256')
    .update(JSON.stringify([texts.sort(), pins.sort()]))
    .digest('hex')
    .slice(0, 16);
}
