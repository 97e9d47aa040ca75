namespace System.Runtime.ExceptionServices
{
    public class FirstChanceExceptionEventArgs : EventArgs
    {
        public FirstChanceExceptionEventArgs(Exception exception) { Exception = exception; }
        public Exception Exception { get; }
    }
}
