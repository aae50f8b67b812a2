// The line to Python. One message is out at a time, and the rest wait their turn, in order.

const PATIENCE = 4000;

export class Line {
  // `news` is added to each message as it leaves. `onSilence` is told when Python doesn't answer.
  constructor(post, news, onSilence) {
    Object.assign(this, { post, news, onSilence, waiting: [] });
  }

  // While a slider is dragged, only its newest value is worth sending.
  send(message, { supersedes = false, answered = () => {} } = {}) {
    const last = this.waiting.at(-1);
    if (supersedes && this.waiting.length > 1 && last.message.name === message.name) this.waiting.pop();
    this.waiting.push({ message, answered });
    if (this.waiting.length === 1) this.#next();
  }

  // Says whether the frame answers this line, and not another view of the same page.
  isAnswer(frame) {
    return frame.id !== undefined && frame.id === this.waiting[0]?.message.id;
  }

  settle(frame) {
    clearInterval(this.timer);
    this.waiting.shift().answered(frame);
    if (this.waiting.length) this.#next();
  }

  close() {
    clearInterval(this.timer);
  }

  #next() {
    const { message } = this.waiting[0];
    Object.assign(message, this.news(message), { id: Math.random().toString(36) });
    // A socket that reconnects drops what was in it. Python ignores a message that it has had.
    if (this.onSilence) this.timer = setInterval(() => (this.onSilence(), this.#post(message)), PATIENCE);
    this.#post(message);
  }

  #post(message) {
    try {
      this.post(message);
    } catch {
      this.onSilence?.();
    }
  }
}
