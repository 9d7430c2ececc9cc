"""Simulates a box of water with OpenMM, whose kernels trust lockstep on a GPU. usage: openmm_water.py EDGE_NM STEPS"""

import sys

import openmm
from openmm import app, unit

edge, steps = float(sys.argv[1]), int(sys.argv[2])
model = app.ForceField("tip3p.xml")
water = app.Modeller(app.Topology(), [])
water.addSolvent(model, boxSize=openmm.Vec3(edge, edge, edge))
system = model.createSystem(water.topology, nonbondedMethod=app.PME, nonbondedCutoff=0.9, constraints=app.HBonds)
integrator = openmm.VerletIntegrator(0.001)
context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("OpenCL"))
context.setPositions(water.positions)
print("on", context.getPlatform().getPropertyValue(context, "DeviceName"), file=sys.stderr)
# Sums in another order move the last digits, and more so with every step.
for advance, digits in (0, 5), (steps, 3):
    integrator.step(advance)
    energy = context.getState(getEnergy=True).getPotentialEnergy().value_in_unit(unit.kilojoule_per_mole)
    print(f"{system.getNumParticles()} atoms after {advance} steps: {energy:.{digits}g} kJ/mol", flush=True)
