using System.Threading;

namespace System
{
    public class Progress<T> : IProgress<T>
    {
        private readonly SynchronizationContext context =
            SynchronizationContext.Current ?? new SynchronizationContext();
        private readonly Action<T> handler;

        public Progress() { }
        public Progress(Action<T> handler) => this.handler = handler ?? throw Error.Null("handler");

        public event EventHandler<T> ProgressChanged;

        void IProgress<T>.Report(T value) => OnReport(value);

        protected virtual void OnReport(T value)
        {
            context.Post(state =>
            {
                handler?.Invoke(value);
                ProgressChanged?.Invoke(this, value);
            }, null);
        }
    }
}
