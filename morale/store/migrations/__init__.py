"""What earlier releases stored or shared, as pure functions of JSON. Each record passes through here once."""
