/**
 * Named recognisers, each of one way to lay a thing out. They are tried in order, and the first that gives an answer
 * decides. To read another layout, add one with its sample.
 */
export function layouts<Input extends unknown[], Answer>(
  table: Record<string, (...input: Input) => Answer | false | undefined>,
): (...input: Input) => Answer | undefined {
  const recognisers = Object.values(table);
  return (...input) => {
    for (const recognise of recognisers) {
      const answer = recognise(...input);
      if (answer) return answer;
    }
    return undefined;
  };
}
