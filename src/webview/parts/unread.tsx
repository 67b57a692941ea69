import type { VNode } from 'preact';
import type { Location } from '../../record';
import { unreadLook } from '../looks';
import { Mark } from './marks';
import { LineLink } from './text';

/** Stands in for a list of which no item could be read. */
export function UnreadList({ noun, location }: { noun: string; location: Location }): VNode {
  return (
    <li class="row">
      <Mark look={unreadLook} />
      <p>
        No {noun} could be read.{' '}
        <LineLink class="pointer" location={location}>
          Set them in {location.file.split('/').at(-1)}
        </LineLink>
      </p>
    </li>
  );
}
