/** How far the server's clock is ahead of this device's. Each answer that tells the time is a measurement. */
export class ServerClock {
  /** In ms. */
  ahead = 0;
  /** How far `ahead` may be out, in ms. */
  doubt = Infinity;

  /**
   * The server read its clock at some moment of the round trip, so the quickest trip tells most. A slower one counts
   * only if it proves the estimate wrong, as it does once either clock has been set.
   * @param {number} now What the server said. @param {number} askedAt On this device's clock.
   */
  measure(now, askedAt) {
    const doubt = Math.abs(Date.now() - askedAt) / 2;
    const ahead = Math.round(now - askedAt - doubt);
    if (doubt <= this.doubt || Math.abs(ahead - this.ahead) > doubt) Object.assign(this, { ahead, doubt });
  }
}
