import type * as z from 'zod';

/** Makes a value when it is first asked for. Schemas are declared so, because building them all would slow each start. */
export function lazy<Value extends object>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** The type that a lazy schema describes. */
export type Infer<Schema extends () => z.ZodType> = z.infer<ReturnType<Schema>>;

/** Works a result out once for a value that never changes, such as the tasks that were read from one text. */
export function onceFor<Subject extends object, Result extends object>(
  make: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    const result = results.get(subject) ?? make(subject);
    results.set(subject, result);
    return result;
  };
}
