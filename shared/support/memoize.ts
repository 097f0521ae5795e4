/** Computes a value once for each key. Past `most` keys it starts afresh. */
export function memoize<Key, Value>(compute: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined || known.has(key)) return value as Value;
    if (known.size >= most) known.clear();
    known.set(key, (value = compute(key)));
    return value;
  };
}
