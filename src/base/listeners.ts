/** Those who want to hear of something. One may start or stop listening while it is being told. */
export class Listeners<Listener> {
  private readonly all = new Set<Listener>();

  /** Returns a function that stops listening. */
  add(listener: Listener): () => void {
    this.all.add(listener);
    return () => this.all.delete(listener);
  }

  tell(news: (listener: Listener) => void): void {
    for (const listener of [...this.all]) news(listener);
  }

  clear(): void {
    this.all.clear();
  }
}
