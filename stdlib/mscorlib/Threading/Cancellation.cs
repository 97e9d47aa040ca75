using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading
{
    public struct CancellationToken
    {
        internal CancellationTokenSource Source;

        public CancellationToken(bool canceled)
        {
            Source = canceled ? new CancellationTokenSource() : null;
            Source?.Cancel();
        }

        public static CancellationToken None => default(CancellationToken);
        public bool CanBeCanceled => Source != null;
        public bool IsCancellationRequested => Source != null && Source.IsCancellationRequested;
        public WaitHandle WaitHandle => (Source ?? new CancellationTokenSource()).Event;

        public void ThrowIfCancellationRequested()
        {
            if (IsCancellationRequested) throw new OperationCanceledException(this);
        }

        public CancellationTokenRegistration Register(Action callback) =>
            Source?.Register(callback ?? throw Error.Null("callback")) ?? default(CancellationTokenRegistration);
        public CancellationTokenRegistration Register(Action<object> callback, object state) =>
            Register(() => callback(state));
        public CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext) =>
            Register(useSynchronizationContext ? SynchronizationContext.Bind(callback) : callback);
        public bool Equals(CancellationToken other) => Source == other.Source;
        public override bool Equals(object other) => other is CancellationToken && Equals((CancellationToken)other);
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(Source);
        public static bool operator ==(CancellationToken left, CancellationToken right) => left.Equals(right);
        public static bool operator !=(CancellationToken left, CancellationToken right) => !left.Equals(right);

        /// Waits on a lock that the caller holds until the condition does. False if time runs out.
        internal bool WaitUntil(object gate, Func<bool> condition, int timeout)
        {
            ThrowIfCancellationRequested();
            return condition() || Sleep(gate, condition, timeout);
        }

        private bool Sleep(object gate, Func<bool> condition, int timeout)
        {
            var deadline = new Deadline(timeout);
            using (Register(() => Wake(gate)))
            {
                do ThrowIfCancellationRequested(); while (!condition() && deadline.Wait(gate));
                return condition();
            }
        }

        internal static void Wake(object gate)
        {
            lock (gate) Monitor.PulseAll(gate);
        }
    }

    public struct CancellationTokenRegistration : IDisposable
    {
        internal CancellationTokenSource Source;
        internal long Key;

        public void Dispose() => Source?.Unregister(Key);
    }

    public class CancellationTokenSource : IDisposable
    {
        private readonly Dictionary<long, Action> callbacks = new Dictionary<long, Action>();
        private long lastKey;
        private volatile bool canceled, disposed;
        private ManualResetEvent signal;
        private Timer timer;
        private CancellationTokenRegistration[] links;

        public CancellationTokenSource() { }
        public CancellationTokenSource(int millisecondsDelay) => CancelAfter(millisecondsDelay);
        public CancellationTokenSource(TimeSpan delay) => CancelAfter(delay);

        public bool IsCancellationRequested => canceled;
        public CancellationToken Token => new CancellationToken { Source = Open() };

        internal WaitHandle Event
        {
            get
            {
                lock (callbacks) return signal ?? (signal = new ManualResetEvent(canceled));
            }
        }

        public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1,
            CancellationToken token2) => CreateLinkedTokenSource(new[] { token1, token2 });

        public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens)
        {
            var linked = new CancellationTokenSource();
            linked.links = Array.ConvertAll(tokens ?? throw Error.Null("tokens"),
                token => token.Register(() => linked.Signal(false)));
            return linked;
        }

        public void Cancel() => Cancel(false);
        public void Cancel(bool throwOnFirstException) => Open().Signal(throwOnFirstException);
        public void CancelAfter(TimeSpan delay) => CancelAfter(Deadline.Milliseconds(delay));

        public void CancelAfter(int millisecondsDelay)
        {
            Open().timer?.Dispose();
            timer = new Timer(state => Signal(false), null, millisecondsDelay, Timeout.Infinite);
        }

        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            disposed = true;
            timer?.Dispose();
            if (links != null) Array.ForEach(links, link => link.Dispose());
        }

        internal CancellationTokenRegistration Register(Action callback)
        {
            lock (callbacks)
            {
                if (!canceled)
                {
                    callbacks.Add(++lastKey, callback);
                    return new CancellationTokenRegistration { Source = this, Key = lastKey };
                }
            }
            callback();
            return default(CancellationTokenRegistration);
        }

        internal void Unregister(long key)
        {
            lock (callbacks) callbacks.Remove(key);
        }

        private CancellationTokenSource Open() =>
            disposed ? throw Error.Disposed("The CancellationTokenSource has been disposed.") : this;

        private void Signal(bool throwOnFirstException)
        {
            Action[] actions;
            lock (callbacks)
            {
                canceled = true;
                signal?.Set();
                actions = Sequences.ToArray(callbacks.Values, callbacks.Count);
                Array.Sort(Sequences.ToArray(callbacks.Keys, callbacks.Count), actions);
                callbacks.Clear();
            }
            var errors = new List<Exception>();
            for (int i = actions.Length - 1; i >= 0; i--)
            {
                try
                {
                    actions[i]();
                }
                catch (Exception error) when (!throwOnFirstException)
                {
                    errors.Add(error);
                }
            }
            if (errors.Count > 0) throw new AggregateException(errors);
        }
    }
}
