const limit = 60_000;

/**
 * Repeats a gesture that the workbench may swallow, such as a key pressed too early or a hover over a row that is then
 * redrawn. `attempt` gets `{ timeout }` for its waits, which grows so that a slow machine gets there too.
 */
export async function retry(attempt) {
  const end = Date.now() + limit;
  for (let timeout = 2000; ; timeout *= 1.5) {
    try {
      return await attempt({ timeout });
    } catch (error) {
      if (error.name !== 'TimeoutError' || Date.now() > end) throw error;
    }
  }
}
