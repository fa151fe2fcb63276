"""The automatic evaluations of Gupta (2015) and Šoštarić (2018), on any memory."""
