namespace System.Runtime.ExceptionServices
{
    public sealed class ExceptionDispatchInfo
    {
        private readonly string frames;

        private ExceptionDispatchInfo(Exception source)
        {
            SourceException = source;
            if (source.trace != null)
                frames = source.StackTrace
                    + "\n--- End of stack trace from previous location where exception was thrown ---\n";
        }

        public Exception SourceException { get; }
        public static ExceptionDispatchInfo Capture(Exception source) =>
            new ExceptionDispatchInfo(source ?? throw Error.Null("source"));

        public void Throw()
        {
            SourceException.earlierTrace = frames;
            throw SourceException;
        }
    }
}
