"""The Integrated MDP and POMDP Learning AgeNT, with its Tactical Agent Personality."""
