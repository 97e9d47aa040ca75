using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Threading;

namespace System
{
    [Serializable]
    public class AggregateException : Exception
    {
        private const string DefaultMessage = "One or more errors occurred.";

        public AggregateException() : this(DefaultMessage) { }
        public AggregateException(string message) : this(message, new Exception[0]) { }
        public AggregateException(string message, Exception innerException)
            : this(message, new[] { (innerException ?? throw Error.Null("innerException")) }) { }
        public AggregateException(params Exception[] innerExceptions) : this(DefaultMessage, innerExceptions) { }
        public AggregateException(IEnumerable<Exception> innerExceptions) : this(DefaultMessage, innerExceptions) { }
        public AggregateException(string message, params Exception[] innerExceptions)
            : this(message, new List<Exception>(innerExceptions)) { }
        public AggregateException(string message, IEnumerable<Exception> innerExceptions)
            : this(message, new List<Exception>(innerExceptions)) { }
        private AggregateException(string message, List<Exception> all)
            : base(message, all.Count > 0 ? all[0] : null) =>
            InnerExceptions = all.Contains(null) ? throw Error.Argument("An element of innerExceptions was null.")
            : all.AsReadOnly();

        public ReadOnlyCollection<Exception> InnerExceptions { get; }
        public override Exception GetBaseException() =>
            InnerExceptions.Count != 1 ? this : (InnerException as AggregateException)?.GetBaseException()
            ?? InnerException;

        public AggregateException Flatten()
        {
            var leaves = new List<Exception>();
            var groups = new List<AggregateException> { this };
            for (int i = 0; i < groups.Count; i++)
            {
                foreach (Exception inner in groups[i].InnerExceptions)
                {
                    if (inner is AggregateException group) groups.Add(group);
                    else leaves.Add(inner);
                }
            }
            return new AggregateException(Message, leaves);
        }

        public void Handle(Func<Exception, bool> predicate)
        {
            if (predicate == null) throw Error.Null("predicate");
            List<Exception> unhandled = new List<Exception>(InnerExceptions).FindAll(inner => !predicate(inner));
            if (unhandled.Count > 0) throw new AggregateException(Message, unhandled);
        }

        public override string ToString()
        {
            string text = base.ToString();
            for (int i = 0; i < InnerExceptions.Count; i++)
                text += "\n---> (Inner Exception #" + i + ") " + InnerExceptions[i] + "<---\n";
            return text;
        }
    }

    [Serializable]
    public class OperationCanceledException : SystemException
    {
        private const string DefaultMessage = "The operation was canceled.";

        public OperationCanceledException() : base(DefaultMessage) { }
        public OperationCanceledException(string message) : base(message) { }
        public OperationCanceledException(string message, Exception innerException) : base(message, innerException) { }
        public OperationCanceledException(CancellationToken token) : this(DefaultMessage, token) { }
        public OperationCanceledException(string message, CancellationToken token) : this(message, null, token) { }
        public OperationCanceledException(string message, Exception innerException, CancellationToken token)
            : base(message, innerException) => CancellationToken = token;

        public CancellationToken CancellationToken { get; }
    }
}
