/** A set of listeners. One may be added or removed while they are being called. */
export class Listeners<Listener> {
  private readonly all = new Set<Listener>();

  /** Returns a function that stops listening. */
  add(listener: Listener): () => void {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  tell(call: (listener: Listener) => void): void {
    for (const listener of [...this.all]) call(listener);
  }

  clear(): void {
    this.all.clear();
  }
}
