/** Lets the page's parts tell one another that something has happened. */
export class Signal<T> {
  private readonly listeners: ((value: T) => unknown)[] = [];

  on(listener: (value: T) => unknown): void {
    this.listeners.push(listener);
  }

  emit(value: T): void {
    this.listeners.forEach((listener) => listener(value));
  }
}
