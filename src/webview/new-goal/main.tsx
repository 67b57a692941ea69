import '../../../media/styles/new-goal.css';
import { render } from 'preact';
import type { Created, ToForm } from '../protocol/new-goal';
import { Done } from './done';
import { post } from './editor';
import { Form, type FormProps } from './form';

interface Shown {
  /** Counts the drafts, so that each starts from its own values. */
  drafts: number;
  form?: FormProps;
  done?: { created: Created; copied: boolean };
}

function after(shown: Shown, message: ToForm): Shown {
  const { drafts, form, done } = shown;
  switch (message.type) {
    case 'form':
      return { drafts: drafts + 1, form: { initial: message.draft, homes: message.homes } };
    case 'advice':
      return { ...shown, form: form && { ...form, advice: message.advice } };
    case 'refused':
      return { ...shown, form: form && { ...form, refusal: message.faults } };
    case 'created':
      return { drafts, done: { created: message.created, copied: false } };
    case 'copied':
      return { ...shown, done: done && { ...done, copied: true } };
  }
}

const root = document.body.appendChild(document.createElement('div'));
let shown: Shown = { drafts: 0 };

addEventListener('message', ({ data }: MessageEvent<ToForm>) => {
  shown = after(shown, data);
  const { drafts, form, done } = shown;
  render(done ? <Done {...done} /> : form && <Form key={drafts} {...form} />, root);
});
post({ type: 'ready' });
