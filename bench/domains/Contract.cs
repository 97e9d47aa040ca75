public interface IPlugin
{
    int Add(int left, int right);
    string Describe(string name, Order order);
}

[System.Serializable]
public class Order
{
    public string Item;
    public int Count;
    public double[] Prices;
}
