/** An arrow, a table's bar, or the last word of a label for the new state. */
const beforeArrival = String.raw`(?:[>→⇒⟶⟹➜➔➡|]|to\b|state|after|change|transition)[^a-z]{0,200}`;
const arrivals = {
  paused: new RegExp(`${beforeArrival}paused`, 'i'),
  canceled: new RegExp(`${beforeArrival}cancell?ed`, 'i'),
};

/** A quick look at a whole history. False means that none of its entries is a transition into that hold. */
export const mayEnter = (history: string, hold: keyof typeof arrivals): boolean => arrivals[hold].test(history);
