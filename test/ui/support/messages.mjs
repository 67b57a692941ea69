import { textsOf } from './text.mjs';

/** Modal dialogs and notification toasts. */
export function messages(page) {
  const dialog = page.locator('.monaco-dialog-box');
  const toasts = page.locator('.notification-toast');
  const toast = (text) => toasts.filter({ hasText: text }).first();
  const button = (scope, name) => scope.getByRole('button', { name, exact: true });

  const dialogText = () => dialog.locator('.dialog-message-container').innerText();

  return {
    dialog: () => dialog,
    dialogText,

    /** Presses a button of the dialog, and returns what the dialog said. */
    async answerDialog(label) {
      const pressed = await button(dialog.locator('.dialog-buttons'), label).elementHandle();
      const text = await dialogText();
      await pressed.click();
      await pressed.waitForElementState('hidden');
      return text;
    },

    /** Leaves the dialog by Escape, and returns all that it said, with its buttons. */
    async dismissDialog() {
      const shown = await dialog.elementHandle();
      const text = await shown.innerText();
      await dialog.press('Escape');
      await shown.waitForElementState('hidden');
      return text;
    },

    /** Waits for a notification with this text, and returns its whole message. */
    notification: (text) => toast(text).locator('.notification-list-item-message').innerText(),
    notifications: () => textsOf(toasts.locator('.notification-list-item-message')),

    /** Presses a button of a notification, or one of the links that stand for buttons. */
    answerNotification(text, label) {
      const link = toast(text).locator('a', { hasText: new RegExp(`^${label.replaceAll(' ', '\\s')}$`) });
      return button(toast(text), label).or(link).first().click();
    },
  };
}
