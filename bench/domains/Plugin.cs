using System;
using System.Collections.Generic;

public class Plugin : MarshalByRefObject, IPlugin
{
    static readonly List<Order> seen = new List<Order>();

    public int Add(int left, int right) => left + right;

    public string Describe(string name, Order order)
    {
        if (seen.Count < 4) seen.Add(order);
        return name + " wants " + order.Count + " " + order.Item;
    }
}
