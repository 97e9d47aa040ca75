using System.ComponentModel;
using System.Threading;

namespace System.Timers
{
    public delegate void ElapsedEventHandler(object sender, ElapsedEventArgs e);

    public class ElapsedEventArgs : EventArgs
    {
        internal ElapsedEventArgs() { }
        public DateTime SignalTime { get; } = DateTime.Now;
    }

    public class Timer : Component
    {
        private readonly Threading.Timer timer;
        private double interval;
        private bool enabled, disposed;

        public Timer() : this(100) { }

        public Timer(double interval)
        {
            timer = new Threading.Timer(state => Elapse());
            Interval = interval;
        }

        public event ElapsedEventHandler Elapsed;
        public bool AutoReset { get; set; } = true;

        public double Interval
        {
            get => interval;
            set
            {
                interval = value > 0 && value <= int.MaxValue ? value
                    : throw Error.Argument("Invalid value '" + value + "' for the interval.");
                Enabled = enabled;
            }
        }

        public bool Enabled
        {
            get => enabled;
            set
            {
                enabled = value && disposed ? throw new ObjectDisposedException(GetType().Name) : value;
                int period = value ? (int)Math.Ceiling(interval) : Timeout.Infinite;
                timer.Change(period, period);
            }
        }

        public void Start() => Enabled = true;
        public void Stop() => Enabled = false;
        public void Close() => Stop();

        protected override void Dispose(bool disposing)
        {
            Stop();
            disposed = true;
            base.Dispose(disposing);
        }

        private void Elapse()
        {
            if (!enabled) return;
            if (!AutoReset) Stop();
            try
            {
                Elapsed?.Invoke(this, new ElapsedEventArgs());
            }
            catch (Exception)
            {
                // The Framework documents that a handler's exception is dropped.
            }
        }
    }
}
