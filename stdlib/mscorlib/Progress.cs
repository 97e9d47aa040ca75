using System.Threading.Tasks;

namespace System
{
    /// Reports on the thread pool, as there are no synchronization contexts.
    public class Progress<T> : IProgress<T>
    {
        private readonly Action<T> handler;

        public Progress() { }
        public Progress(Action<T> handler) => this.handler = handler ?? throw Error.Null("handler");

        public event EventHandler<T> ProgressChanged;

        void IProgress<T>.Report(T value) => OnReport(value);

        protected virtual void OnReport(T value)
        {
            Task.Post(() =>
            {
                handler?.Invoke(value);
                ProgressChanged?.Invoke(this, value);
            });
        }
    }
}
